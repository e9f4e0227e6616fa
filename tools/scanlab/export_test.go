package main

import (
	"testing"
	"testing/fstest"
)

func TestExportReplacesOnlyASite(t *testing.T) {
	t.Chdir(t.TempDir())
	defer func() { site = nil }()
	site = fstest.MapFS{"lessons/page.html": {}, "app/HOM645H5.js": {}, "app/small-47e0c2a886.wasm.gz": {}}
	succeeds(t, "export", "out")
	site = fstest.MapFS{"lessons/page.html": {}, "app/OQ6IED77.js": {}}
	failsAndChangesNothing(t, "--force", "export", "out")
	succeeds(t, "export", "out", "--force")
	if entries("out/app") != "OQ6IED77.js" {
		t.Errorf("got %s", entries("out/app"))
	}
	save(t, "out/lessons/mine.html", "my own lesson")
	failsAndChangesNothing(t, "mine.html", "export", "out", "--force")
}
