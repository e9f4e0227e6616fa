package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// realPath returns an absolute path with no links in it. The path's last elements need not exist.
func realPath(path string) (string, error) {
	// Abs would cut "link/.." out of the text. Only Windows reads a path in that way.
	if runtime.GOOS == "windows" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return "", err
		}
		path = absolute
	} else if !filepath.IsAbs(path) {
		current, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = current + "/" + path
	}
	resolved, err := filepath.EvalSymlinks(path)
	parent, name := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if !errors.Is(err, fs.ErrNotExist) || name == "" {
		return resolved, err
	}
	parent, err = realPath(parent)
	if err != nil {
		return "", err
	}
	path = filepath.Join(parent, name)
	// In "missing/../link", the link can be seen only now.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, nil
	}
	return path, nil
}

// isSame compares files and not names, since many file systems ignore letter case.
func isSame(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// isInside reports whether a real path lies below a folder, at any depth.
func isInside(path, folder string) bool {
	for parent := filepath.Dir(path); parent != path; parent = filepath.Dir(path) {
		if isSame(parent, folder) {
			return true
		}
		path = parent
	}
	return false
}

// existingParent returns the nearest folder above a real path that exists.
func existingParent(path string) string {
	parent := filepath.Dir(path)
	_, err := os.Stat(parent)
	if errors.Is(err, fs.ErrNotExist) && parent != path {
		return existingParent(parent)
	}
	return parent
}

// isUnchanged reports whether a path still names the same file, with the same size and time.
func isUnchanged(path string, before fs.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(before, now) && now.Size() == before.Size() && now.ModTime().Equal(before.ModTime())
}
