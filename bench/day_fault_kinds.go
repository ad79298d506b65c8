package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	// These are where testdata/services/run listens. No other service is ever disturbed.
	ownHBase, ownKafka = "127.0.0.1:2181", "127.0.0.1:9092"
	largestSmallDisk   = 8 << 30
)

// prepare returns the plan's faults, once it is sure that each can be made.
func (p *faultPlan) prepare(l *lab, o *dayOptions) (faults []fault, err error) {
	if p.smallDisk != "" {
		if err := requireSmallDisk(p.smallDisk); err != nil {
			return nil, err
		} else if o.data != "" {
			return nil, errors.New("-small-disk and -data both say where the data goes")
		}
		o.data = filepath.Join(p.smallDisk, "data")
		l.atClose(func() { os.RemoveAll(o.data) })
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(p.names))) {
		f := fault{name: name}
		switch name {
		case "kill":
			f.title, f.begin = "kill -9", killServer
		case "kafka":
			f.title, f.meanwhile = "a restart of Kafka", func(ctx context.Context, d *day) error { return errors.Join(d.awaitWrite(ctx), d.readTiles(ctx)) }
			f.begin, err = l.serviceFault("outage", name, l.kafka == ownKafka)
		case "hbase":
			f.title, f.meanwhile = "a stalled HBase", func(ctx context.Context, d *day) error {
				return errors.Join(d.awaitWrite(ctx), d.readTiles(ctx), d.awaitArrivals(ctx, 0, 2))
			}
			f.begin, err = l.serviceFault("stall", name, l.hbase == ownHBase)
		case "disk":
			f.title, f.begin, f.meanwhile = "a full disk", p.fillDisk, func(ctx context.Context, d *day) error { return d.readTiles(ctx) }
			if p.smallDisk == "" {
				f.title, f.begin = "a limit on file size", limitFileSize
				if _, err = exec.LookPath("prlimit"); err != nil {
					err = errors.New("a full disk needs -small-disk, or Linux's prlimit")
				}
			}
		default:
			err = fmt.Errorf("there is no fault %q: choose among kill, kafka, hbase and disk", name)
		}
		if err != nil {
			return nil, err
		}
		faults = append(faults, f)
	}
	return faults, nil
}

func killServer(d *day) (func() error, error) {
	d.daemon.end(syscall.SIGKILL)
	return d.daemon.launch, nil
}

// serviceFault has the script hold a fault until its input closes, so that it is undone even if this process is killed.
func (l *lab) serviceFault(verb, service string, isOwn bool) (func(*day) (func() error, error), error) {
	root, err := l.output("go", "list", "-m", "-f", "{{.Dir}}", "bourse")
	if err != nil {
		return nil, err
	}
	script := filepath.Join(strings.TrimSpace(root), "testdata", "services", "run")
	if _, err := l.output(script, "status", service); err != nil || !isOwn {
		return nil, fmt.Errorf("the fault %s needs the service that `make services` starts", service)
	}
	return func(*day) (func() error, error) {
		var complaints bytes.Buffer
		command := exec.Command(script, verb, service)
		command.Stderr, command.SysProcAttr = &complaints, &syscall.SysProcAttr{Setpgid: true}
		hold, inputErr := command.StdinPipe()
		output, outputErr := command.StdoutPipe()
		if err := errors.Join(inputErr, outputErr, command.Start()); err != nil {
			return nil, err
		}
		end := func() error {
			hold.Close()
			_, _ = io.Copy(io.Discard, output) // Wait tells how it ended.
			if err := command.Wait(); err != nil {
				return fmt.Errorf("run %s %s: %w\n%s", verb, service, err, complaints.Bytes())
			}
			return nil
		}
		if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
			return nil, errors.Join(end(), err)
		}
		return end, nil
	}, nil
}

// limitFileSize fails the server's writes as a full disk does, and needs no privilege.
func limitFileSize(d *day) (func() error, error) {
	limit := func(bytes string) error {
		return exec.Command("prlimit", "--pid", fmt.Sprint(d.daemon.pid.Load()), "--fsize="+bytes+":").Run()
	}
	return func() error { return limit("unlimited") }, limit("1")
}

// requireSmallDisk keeps a slip from filling a disk that something else needs.
func requireSmallDisk(dir string) error {
	var disk syscall.Statfs_t
	var own, parent syscall.Stat_t
	entries, err := os.ReadDir(dir)
	if err = errors.Join(err, syscall.Statfs(dir, &disk), syscall.Stat(dir, &own), syscall.Stat(dir+"/..", &parent)); err != nil {
		return fmt.Errorf("-small-disk: %w", err)
	}
	inUse := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() != "lost+found" })
	if own.Dev == parent.Dev || inUse || disk.Blocks*uint64(disk.Bsize) > largestSmallDisk {
		return fmt.Errorf("-small-disk must be the mount point of an empty file system of at most %d GB", largestSmallDisk>>30)
	}
	return nil
}

// fillDisk takes every free block, and each that comes free. Its file has no name, and so goes with this process.
// Every second time, the server is also killed, and has to start on the full disk.
func (p *faultPlan) fillDisk(d *day) (func() error, error) {
	filler, err := os.CreateTemp(p.smallDisk, "filler")
	if err != nil {
		return nil, err
	}
	zeros := make([]byte, 1<<20)
	fill := func() (err error) {
		for err == nil {
			_, err = filler.Write(zeros)
		}
		return err
	}
	if err := os.Remove(filler.Name()); err != nil {
		return nil, errors.Join(err, filler.Close())
	} else if err := fill(); !errors.Is(err, syscall.ENOSPC) {
		return nil, errors.Join(err, filler.Close())
	}
	ctx, stop := context.WithCancel(d.ctx)
	var filling sync.WaitGroup
	filling.Go(func() {
		for sleepUntil(ctx, time.Now().Add(retryPause)) {
			_ = fill() // It ends when the disk is full.
		}
	})
	end := func() error {
		stop()
		filling.Wait()
		return filler.Close()
	}
	if len(p.recoveries["disk"])%2 == 1 {
		d.daemon.end(syscall.SIGKILL)
		if err := d.daemon.launch(); err != nil {
			return nil, errors.Join(err, end())
		}
	}
	return end, nil
}
