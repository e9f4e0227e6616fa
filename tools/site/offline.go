package main

import (
	"crypto/sha256"
	"encoding/base64"
	"io/fs"
	"os"
)

// buildServiceWorker comes last, since it lists every other file with its hash.
func (b *builder) buildServiceWorker() error {
	site := os.DirFS(outDir)
	files := map[string]string{}
	err := fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(site, path)
		sum := sha256.Sum256(content)
		files[path] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		return err
	})
	if err != nil {
		return err
	}
	list := define("FILES", files)
	_, err = b.esbuild("site/src/page/sw.ts", "--format=iife", "--outfile="+outDir+"/sw.js", list, define("VERSION", digest([]byte(list))))
	return err
}
