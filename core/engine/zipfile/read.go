package zipfile

import (
	"archive/zip"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

const zipEncrypted = 1 // A bit of an entry's flags.

// Read lists the files of a zip. room is the memory left for those that must be unpacked, and shrinks by what they take.
func (Format) Read(blob store.Blob, room *int64, budget int64) ([]store.File, error) {
	archive, err := zip.NewReader(blob, blob.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, phrase.Errorf("the zip archive is cut off or damaged, or is one part of several (%w)", err)
	}
	entries, err := listEntries(archive)
	if err != nil {
		return nil, err
	}
	// Text can do without memory, so other files have the first claim on it.
	slices.SortStableFunc(entries, func(a, b zipEntry) int { return a.claim() - b.claim() })
	var files []store.File
	for _, e := range entries {
		content, err := e.open(blob, room, budget)
		if err != nil {
			return nil, err
		}
		files = append(files, store.File{Path: e.path, Blob: content})
	}
	return files, nil
}

// listEntries returns the ordinary files, with paths that leave out the folders that hold them all.
func listEntries(archive *zip.Reader) ([]zipEntry, error) {
	var entries []zipEntry
	seen := map[string]bool{}
	for _, f := range archive.File {
		// Older Windows programs write backslashes.
		name := strings.ToValidUTF8(strings.ReplaceAll(f.Name, `\`, "/"), "\uFFFD")
		if !f.Mode().IsRegular() || strings.HasSuffix(name, "/") || strings.HasPrefix(name, "__MACOSX/") {
			continue
		}
		name = path.Clean(strings.TrimLeft(name, "/"))
		switch {
		case name == "[Content_Types].xml", name == "META-INF/manifest.xml", name == "Index/Document.iwa":
			return nil, input.WorkbookError()
		case !fs.ValidPath(name):
			return nil, phrase.Errorf("the zip archive has a file %q, whose path leads out of it", name)
		case seen[name]:
			return nil, phrase.Errorf("the zip archive has two files named %q; unpack it, and keep the right one", name)
		case f.Flags&zipEncrypted != 0:
			return nil, phrase.Errorf("the zip archive is encrypted, and Scanlab takes no password; unpack it first")
		}
		seen[name] = true
		entries = append(entries, zipEntry{f, name})
	}
	if len(entries) == 0 {
		return nil, phrase.Errorf("the zip archive has no files")
	}
	for top := topFolder(entries); top != ""; top = topFolder(entries) {
		for i := range entries {
			entries[i].path = strings.TrimPrefix(entries[i].path, top)
		}
	}
	return entries, nil
}

// topFolder returns the folder that holds every entry, with its slash. It returns "" for one whose name says something of the table.
func topFolder(entries []zipEntry) string {
	name, _, found := strings.Cut(entries[0].path, "/")
	top := name + "/"
	outside := func(e zipEntry) bool { return !strings.HasPrefix(e.path, top) }
	if !found || strings.Contains(name, "=") || slices.ContainsFunc(entries, outside) {
		return ""
	}
	if input.IsTableFolder(name, entries[0].path) {
		return ""
	}
	return top
}
