package filetree

import (
	"io/fs"
	"os"

	"bourse/sqlerr"
)

// Pinned is one version of a file. It opens the file for each read, and so is never closed. Reads should be large and few.
type Pinned struct {
	Entry
	tree *Tree
}

// Pin returns the file as entry describes it.
func (t *Tree) Pin(entry Entry) Pinned { return Pinned{entry, t} }

// Stat returns what the entry had.
func (f Pinned) Stat() (fs.FileInfo, error) { return f.Info, nil }

// ReadAt fails if the file has been replaced or rewritten. It may have grown.
func (f Pinned) ReadAt(buffer []byte, offset int64) (int, error) {
	handle, err := f.tree.Open(f.Path)
	if err != nil {
		return 0, err
	}
	defer handle.Close()
	if now, err := handle.Stat(); err != nil || !os.SameFile(now, f.Info) || now.Size() < f.Info.Size() ||
		now.Size() == f.Info.Size() && !now.ModTime().Equal(f.Info.ModTime()) {
		return 0, sqlerr.New(sqlerr.CannotReadFile, "the file changed while it was being read")
	}
	return handle.ReadAt(buffer, offset)
}
