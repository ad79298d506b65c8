package udf

import (
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"bourse/storage"
)

const (
	keptFiles = 8
	keptBytes = 1 << 20
	// settled is longer than any file system's tick, so a later change will show in the file's time.
	settled = 2 * time.Second
)

// openedFiles remembers the columns and splits of the last few large files, to spare later queries a pass over them.
type openedFiles struct {
	mutex sync.Mutex
	files []openedFile
}

type openedFile struct {
	key    string
	info   fs.FileInfo
	source storage.Source
}

func (o *openedFiles) find(key string, info fs.FileInfo) (storage.Source, bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, f := range o.files {
		if f.key == key && os.SameFile(f.info, info) && f.info.Size() == info.Size() && f.info.ModTime().Equal(info.ModTime()) {
			return f.source, true
		}
	}
	return storage.Source{}, false
}

func (o *openedFiles) keep(key string, info fs.FileInfo, source storage.Source) {
	if info.Size() < keptBytes || time.Since(info.ModTime()) < settled {
		return
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.files = slices.DeleteFunc(o.files, func(f openedFile) bool { return f.key == key })
	o.files = slices.Insert(o.files[:min(len(o.files), keptFiles-1)], 0, openedFile{key, info, source})
}
