package main

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"bourse/backup"
)

// archiveOf packs names and contents as docs/backup.md says. Sums, if it is set, stands for the true checksums.
func archiveOf(t *testing.T, sums string, files ...[2]string) io.Reader {
	if sums == "" {
		for _, file := range files {
			sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(file[1])), file[0])
		}
	}
	var packed bytes.Buffer
	compressor, err := zstd.NewWriter(&packed)
	must(t, err)
	archive := tar.NewWriter(compressor)
	for _, file := range append(files, [2]string{"SHA256SUMS", sums}) {
		must(t, archive.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		_, err := io.WriteString(archive, file[1])
		must(t, err)
	}
	must(t, archive.Close())
	must(t, compressor.Close())
	return &packed
}

func TestRestoreRefusesWhatItCannotTrust(t *testing.T) {
	label := func(archive, data int) [2]string {
		return [2]string{"BACKUP.json", fmt.Sprintf(`{"archive_format": %d, "data_format": %d}`, archive, data)}
	}
	format, database := [2]string{"data/FORMAT", "1\n"}, [2]string{"data/bourse.duckdb", strings.Repeat("no database", 2000)}
	for _, c := range []struct {
		archive io.Reader
		want    string
	}{
		{archiveOf(t, "", label(99, 1)), "upgrade Bourse"},
		{archiveOf(t, "", label(1, 99)), "upgrade Bourse"},
		{archiveOf(t, "", label(1, 1), [2]string{"data/FORMAT", "99\n"}, database), "upgrade Bourse"},
		{archiveOf(t, "others", label(1, 1), format, database), "checksums do not match"},
		{archiveOf(t, "", label(1, 1), [2]string{"data/../../outside", "x"}), "does not belong"},
		{archiveOf(t, "", label(1, 1), format), "holds no data directory"},
		{archiveOf(t, "", label(1, 1), format, database), "damaged"},
	} {
		parent := t.TempDir()
		if _, err := backup.Restore(t.Context(), c.archive, parent+"/data", 0); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
		wantEmpty(t, parent)
	}
}
