package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	dataFile = "bourse.duckdb"
	// Memory is flat if the day's last quarter takes at most this many times what its second did.
	flatness = 1.1
	// emptyFileBytes is the headers that a data file starts with.
	emptyFileBytes = 3 * 4096
)

// footprint is the server's bytes at one moment.
type footprint struct{ resident, file, log int64 }

func megabytes(bytes int64) float64 { return float64(bytes) / 1e6 }

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// watchFootprint takes 400 samples, and logs one in twenty.
func (d *day) watchFootprint(hours context.Context) error {
	file, used, since := filepath.Join(d.daemon.data, dataFile), time.Duration(0), d.opening
	for sample := 1; sleepUntil(hours, d.opening.Add(d.duration*time.Duration(sample)/400)); sample++ {
		pid := int(d.daemon.pid.Load())
		resident, err := statusBytes(pid, "VmRSS")
		cpu, clockErr := processorTime(pid)
		if err := errors.Join(err, clockErr); err != nil {
			if d.outlive(err) != nil {
				return fmt.Errorf("the server has gone: %w", err)
			}
			continue
		}
		now := footprint{resident, sizeOf(file), sizeOf(file + ".wal")}
		if d.usage = append(d.usage, now); sample%20 == 0 {
			log.Printf("%6s  resident %4.0f MB  file %5.1f MB  log %4.1f MB  %.2f cores", time.Since(d.opening).Round(time.Second),
				megabytes(now.resident), megabytes(now.file), megabytes(now.log), max(cpu-used, 0).Seconds()/time.Since(since).Seconds())
			used, since = cpu, time.Now()
		}
	}
	return nil
}

func medianResident(samples []footprint) int64 {
	var resident []int64
	for _, s := range samples {
		resident = append(resident, s.resident)
	}
	slices.Sort(resident)
	return resident[len(resident)/2]
}

// checkSpace stops the server for a while, to copy its rows.
func (d *day) checkSpace() (claims, error) {
	quarter := len(d.usage) / 4
	if quarter == 0 {
		return nil, errors.New("the day was too short to measure memory")
	}
	peak, err := statusBytes(int(d.daemon.pid.Load()), "VmHWM")
	if err != nil {
		return nil, err
	}
	live, err := d.liveBytes()
	if err != nil {
		return nil, err
	}
	early, late := medianResident(d.usage[quarter:2*quarter]), medianResident(d.usage[3*quarter:])
	var file, logged int64
	for _, s := range d.usage[3*quarter:] {
		file, logged = max(file, s.file), max(logged, s.log)
	}
	isWritten := file > emptyFileBytes // Until a checkpoint every row is in the log, and the file proves nothing.
	return claims{
		{"Memory is inside the limit", fmt.Sprintf("at most %.0f MB of %d", megabytes(peak), d.memoryLimit), megabytes(peak) <= float64(d.memoryLimit)},
		{"Memory is flat", fmt.Sprintf("%.0f MB in the second quarter, %.0f in the last", megabytes(early), megabytes(late)), float64(late) <= flatness*float64(early)},
		{"The data file is within 2 times its live data", fmt.Sprintf("%.2f times: %.1f MB against %.1f, and at most %.1f of log",
			float64(file)/float64(live), megabytes(file), megabytes(live), megabytes(logged)), file <= 2*live && isWritten},
	}, nil
}

// liveBytes returns the size of a new file into which DuckDB has copied every table.
func (d *day) liveBytes() (_ int64, err error) {
	dir, err := d.directory()
	if err != nil {
		return 0, err
	}
	bare, err := d.bareDuckDB()
	if err != nil {
		return 0, err
	}
	d.daemon.end(syscall.SIGTERM)
	fresh := filepath.Join(dir, dataFile)
	err = bare.exec("ATTACH "+quote(filepath.Join(d.daemon.data, dataFile))+" AS used (READ_ONLY)", "ATTACH "+quote(fresh)+" AS fresh",
		"COPY FROM DATABASE used TO fresh", "DETACH fresh", "DETACH used")
	return sizeOf(fresh), errors.Join(err, d.daemon.launch())
}
