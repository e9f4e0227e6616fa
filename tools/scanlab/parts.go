package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

var (
	// markerName matches what Hadoop, Spark, Databricks and file browsers leave beside a table's parts.
	markerName = phrase.Syntax(`^(_SUCCESS|_metadata|_common_metadata|_(started|committed)_\w+|\..+\.crc|\.DS_Store)$`)
	// partName matches the start of a part's name, as in part-00000 or part-r-00000.
	partName = phrase.Syntax(`^part-([mr]-)?\d`)
	// plainPartName matches the parts that Hadoop, Hive and Trino write without an extension.
	plainPartName = phrase.Syntax(`^(part-([mr]-)?\d[\w-]*(\.c\d+)?|\d{6,}_\d[\w-]*)$`)
)

// isPartOfTable reports whether write, or an engine like it, could have left an entry at this path of a folder.
func isPartOfTable(relative string, entry fs.DirEntry) bool {
	name := entry.Name()
	if entry.IsDir() {
		return strings.Contains(name, "=")
	}
	if !entry.Type().IsRegular() {
		return false
	}
	if markerName().MatchString(name) || plainPartName().MatchString(uncompressed(name)) {
		return true
	}
	if !hasTableExtension(name) {
		return false
	}
	// Each engine names its parts differently, and a partition's folder holds nothing else.
	inPartition := relative != name && !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, ".")
	isOwnWhole := layout.IsWhole(name) && strings.Count(uncompressed(name), ".") == 1
	return inPartition || isOwnWhole || partName().MatchString(name)
}

func uncompressed(name string) string {
	if slices.Contains([]string{".gz", ".zst", ".lz4", ".sz", ".br", ".snappy"}, path.Ext(name)) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func hasTableExtension(name string) bool {
	extension := path.Ext(uncompressed(name))
	isOwn := slices.ContainsFunc(format.All, func(d *source.Definition) bool { return d.Extension == extension })
	return isOwn || slices.Contains([]string{".json", ".ndjson", ".tsv", ".parq", ".pq", ".feather"}, extension)
}
