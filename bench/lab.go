package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// lab owns the directories, processes and connections of one benchmark.
type lab struct {
	options
	ctx      context.Context
	cleanups []func()
}

func (l *lab) atClose(cleanup func()) { l.cleanups = append(l.cleanups, cleanup) }

func (l *lab) close() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
	l.cleanups = nil
}

// scaled returns a full-size count at this run's scale.
func (l *lab) scaled(count int64) int64 { return max(int64(float64(count)*l.scale), 2) }

func (l *lab) directory() (string, error) {
	dir, err := os.MkdirTemp("", "bourse-bench-")
	l.atClose(func() { os.RemoveAll(dir) })
	return dir, err
}

// output runs a program to its end.
func (l *lab) output(program string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(l.ctx, program, args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, bytes.TrimSpace(complaints.Bytes()))
	}
	return string(out), nil
}

// build returns a binary of this checkout.
func (l *lab) build() (string, error) {
	dir, err := l.directory()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "bourse")
	_, err = l.output("go", "build", "-o", binary, "bourse/cmd/bourse")
	return binary, err
}

// pythonTool installs packages into a virtual environment that is kept between runs, and returns one of its programs.
func (l *lab) pythonTool(name string, packages ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "bourse", "bench-python")
	if _, err = l.output("python3", "-m", "venv", home); err == nil {
		_, err = l.output(filepath.Join(home, "bin", "pip"), append([]string{"install", "--quiet"}, packages...)...)
	}
	if err != nil {
		return "", fmt.Errorf("%w: cannot install %v: %w", errSkipped, packages, err)
	}
	return filepath.Join(home, "bin", name), nil
}
