package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/tools/internal/wasmbuild"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying)(\.(txt|md))?$`)

// writeNotices gathers the licences of all that the site ships: Go, the engine's modules and the scripts' packages.
func (b *builder) writeNotices() error {
	out := bytes.NewBufferString("Scanlab's site includes the following third-party software.\n")
	folders := map[string]string{}
	if !b.quick {
		for _, add := range []func(map[string]string) error{addGoModules, addPackages} {
			if err := add(folders); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		fmt.Fprintf(out, "\n%s\n%s\n\n", strings.Repeat("=", 78), name)
		entries, err := os.ReadDir(folders[name])
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if licenceFile.MatchString(entry.Name()) {
				text, err := os.ReadFile(filepath.Join(folders[name], entry.Name()))
				if err != nil {
					return err
				}
				out.Write(text)
			}
		}
	}
	return writeFile(filepath.Join(outDir, "notices.txt"), out.Bytes())
}

func addGoModules(folders map[string]string) error {
	list, err := output(wasmbuild.Env, "go", "list", "-deps", "-tags", wasmbuild.Tags,
		"-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./wasm/full")
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(list)) {
		if name, folder, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			folders[name] = folder
		}
	}
	folders["Go"], err = goRoot()
	return err
}

func addPackages(folders map[string]string) error {
	text, err := os.ReadFile("site/package-lock.json")
	if err != nil {
		return err
	}
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dev              bool
		}
	}
	if err := json.Unmarshal(text, &lock); err != nil {
		return err
	}
	for path, p := range lock.Packages {
		if name, ok := strings.CutPrefix(path, "node_modules/"); ok && !p.Dev {
			folders[fmt.Sprintf("%s %s (%s)", name, p.Version, p.License)] = filepath.Join("site", path)
		}
	}
	return nil
}
