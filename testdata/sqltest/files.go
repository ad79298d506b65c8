package sqltest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Checkout returns the directory that holds go.mod.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	check(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test is running outside the checkout")
	return ""
}

// Shared returns the path of a file of the reference data beside the checkout, or skips the test.
func Shared(t testing.TB, name string) string {
	t.Helper()
	shared := filepath.Join(Checkout(t), "..", "shared")
	if _, err := os.Stat(shared); err != nil {
		t.Skipf("needs %s from ../shared, which is absent", name)
	}
	return filepath.Join(shared, name)
}

// writeFile truncates or appends, as mode says.
func writeFile(path string, mode int, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
