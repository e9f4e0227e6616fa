package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/scanlab/scanlab/core/engine/store"
)

// diskInput is the file or folder that the user named.
type diskInput struct {
	host     *host
	path     string // A real path.
	isFolder bool
}

// InputPath lets the core see whether the input lies inside a table that has a log.
func (d *diskInput) InputPath() (path string, isFolder bool) {
	return filepath.ToSlash(d.path), d.isFolder
}

// List returns the names in a folder, or nil if it can't be read.
func (*diskInput) List(folder string) []string {
	entries, _ := os.ReadDir(filepath.FromSlash(folder))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// ReadLimit implements store.Limited.
func (d *diskInput) ReadLimit() *store.ReadLimit { return &d.host.readLimit }

func (d *diskInput) listFiles() ([]store.File, error) {
	var files []store.File
	err := filepath.WalkDir(d.path, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		relative, err := filepath.Rel(d.path, path)
		if err != nil {
			return err
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			return fmt.Errorf("%s is a link to a folder, and links to folders are not followed", relative)
		}
		if info.Mode().IsRegular() {
			files = append(files, store.File{Path: filepath.ToSlash(relative), Blob: &diskFile{d, path, info}})
		}
		return nil
	})
	return files, err
}

// diskFile is a blob that is opened when it is read.
type diskFile struct {
	*diskInput
	name   string
	listed fs.FileInfo
}

func (f *diskFile) Size() int64 { return f.listed.Size() }

func (f *diskFile) ReadAt(p []byte, offset int64) (int, error) {
	for {
		file, err := f.host.files.get(f)
		if err != nil {
			return 0, err
		}
		n, err := file.ReadAt(p, offset)
		// Another goroutine may have closed it to make room.
		if !errors.Is(err, os.ErrClosed) {
			return n, err
		}
	}
}

// open refuses a file that was replaced after it was listed. One that has only grown is read up to its listed size.
func (f *diskFile) open() (*os.File, error) {
	// The flag means nothing for a regular file, but Go otherwise sets and clears it, in four system calls.
	file, err := os.OpenFile(f.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	now, err := file.Stat()
	if err == nil && (!os.SameFile(f.listed, now) || now.Size() < f.Size()) {
		err = fmt.Errorf("%s changed while it was being read; run the command again", f.name)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// mostOpenFiles keeps the process below 64 descriptors. On Linux it may start with no more, and making room takes several milliseconds.
const mostOpenFiles = 48

// openFiles keeps a few files open, since a folder may hold more than a process may open.
type openFiles struct {
	lock  sync.Mutex
	open  map[*diskFile]*os.File
	order [mostOpenFiles]*diskFile // A ring of the open files, whose oldest is at next.
	next  int
}

func (o *openFiles) get(f *diskFile) (*os.File, error) {
	o.lock.Lock()
	file := o.open[f]
	o.lock.Unlock()
	if file != nil {
		return file, nil
	}
	// Other workers go on while this one opens its file.
	file, err := f.open()
	if err != nil {
		return nil, err
	}
	if unused := o.keep(f, file); unused != nil {
		_ = unused.Close() // Closing a file that was only read loses nothing.
	}
	return file, nil
}

// keep adds an open file, and returns the one that it takes the place of, if any.
func (o *openFiles) keep(f *diskFile, file *os.File) (unused *os.File) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.open == nil {
		o.open = map[*diskFile]*os.File{}
	}
	unused = o.open[f]
	if unused == nil {
		oldest := &o.order[o.next]
		unused = o.open[*oldest]
		delete(o.open, *oldest)
		*oldest = f
		o.next = (o.next + 1) % len(o.order)
	}
	o.open[f] = file
	return unused
}

func (o *openFiles) closeAll() {
	o.lock.Lock()
	defer o.lock.Unlock()
	for _, file := range o.open {
		_ = file.Close()
	}
	clear(o.open)
	clear(o.order[:])
}
