//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the owner and group of an old one, as far as this user may. It reports whether the group is kept.
func keepOwner(path string, now, old fs.FileInfo) bool {
	have, haveKnown := now.Sys().(*syscall.Stat_t)
	want, wantKnown := old.Sys().(*syscall.Stat_t)
	if !haveKnown || !wantKnown {
		return true
	}
	if have.Uid != want.Uid {
		_ = os.Chown(path, int(want.Uid), -1) // Only root may give a file away.
	}
	return have.Gid == want.Gid || os.Chown(path, -1, int(want.Gid)) == nil
}
