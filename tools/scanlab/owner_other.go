//go:build !unix

package main

import "io/fs"

// keepOwner has nothing to do where a file takes its access rules from its folder.
func keepOwner(string, fs.FileInfo, fs.FileInfo) bool { return true }
