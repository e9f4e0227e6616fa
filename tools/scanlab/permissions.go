package main

import (
	"io/fs"
	"os"
	"path/filepath"
)

// permissions are those of a file or folder that is being replaced. The new one must not give access to anyone else.
type permissions struct {
	top fs.FileInfo
	// fileMode and folderMode hold what all the files, and all the inner folders, allow. They are nil if there are none.
	fileMode, folderMode *fs.FileMode
}

const (
	groupBits  fs.FileMode = 0o070
	otherBits  fs.FileMode = 0o007
	ownerBits  fs.FileMode = 0o700
	readBits   fs.FileMode = 0o444
	searchBits fs.FileMode = 0o111
)

func (p *permissions) add(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	common := &p.fileMode
	if info.IsDir() {
		common = &p.folderMode
	}
	if *common == nil {
		*common = new(fs.ModePerm)
	}
	**common &= info.Mode()
	return nil
}

func (p *permissions) applyTo(root string) error {
	return filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		mode := p.modeOfFile(info.Mode(), path == root)
		if info.IsDir() {
			mode = p.modeOfFolder(path == root)
		}
		if !keepOwner(path, info, p.top) {
			// The group is another one, so it gets no more than everyone does.
			mode &= ^groupBits | (mode&otherBits)<<3
		}
		if mode == info.Mode()&^fs.ModeType {
			return nil // Some file systems have one fixed mode, and refuse to set any.
		}
		return os.Chmod(path, mode)
	})
}

func (p *permissions) modeOfFile(mode fs.FileMode, isRoot bool) fs.FileMode {
	if p.fileMode != nil {
		mode = *p.fileMode
	}
	if !isRoot || !p.top.IsDir() {
		return mode
	}
	// A file that replaces a folder gives no access to those who could not enter the folder.
	for _, class := range []fs.FileMode{groupBits, otherBits} {
		if p.top.Mode()&class&searchBits == 0 {
			mode &^= class
		}
	}
	return mode
}

func (p *permissions) modeOfFolder(isRoot bool) fs.FileMode {
	mode := p.top.Mode() &^ fs.ModeType
	switch {
	case !p.top.IsDir():
		mode = mode.Perm() | (mode&readBits)>>2 // Whoever could read the file may search the folder.
	case !isRoot && p.folderMode != nil:
		mode = mode&^fs.ModePerm | *p.folderMode
	}
	return mode | ownerBits
}
