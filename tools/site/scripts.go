package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/tools/internal/catalogue"
)

// assets is the constant ASSETS of the scripts, declared in site/src/build.d.ts.
type assets struct {
	// Engine is the full engine.
	Engine string `json:"engine"`
	// Small is the engine that a page downloads first, and SmallOperations names what it can do.
	Small           string            `json:"small"`
	SmallOperations []string          `json:"smallOperations"`
	Worker          string            `json:"worker"`
	Messages        map[string]string `json:"messages"`
}

func (b *builder) buildScripts() (err error) {
	var names assets
	method := bestGzip
	if b.quick {
		method = quickGzip
	}
	if names.Engine, err = buildEngine("engine", "./wasm/full", method); err != nil {
		return err
	}
	names.Small = names.Engine
	if !b.quick {
		if names.Small, err = buildEngine("small", "./wasm/small", zopfli); err != nil {
			return err
		}
	}
	for _, operation := range api.BasicOperations() {
		names.SmallOperations = append(names.SmallOperations, operation.Name)
	}
	if names.Worker, err = b.buildWorker(); err != nil {
		return err
	}
	if names.Messages, err = writeMessages(); err != nil {
		return err
	}
	widgets, err := widgetNames()
	if err != nil {
		return err
	}
	_, err = b.esbuild("scanlab=site/src/scanlab.ts", "app/page=site/src/page/page.ts", "app/embed=site/src/page/embed.ts",
		"--format=esm", "--splitting", "--chunk-names=app/[hash]", "--loader:.css=text",
		"--inject:site/src/private-global.ts", "--outdir="+outDir,
		define("ASSETS", names), define("WIDGETS", widgets))
	if err != nil {
		return err
	}
	if _, err = b.esbuild("site/src/fit-frames.ts", "--format=iife", "--outdir="+outDir); err != nil {
		return err
	}
	_, err = b.esbuild("assets/css/site.css", "assets/icon.svg", "site/src/page/early.ts",
		"--loader:.svg=copy", "--entry-names=[name]", "--outdir="+outDir+"/app")
	return err
}

// nameEntries renames the files that pages refer to by their content, as all others in app/ are.
func (b *builder) nameEntries() error {
	for _, name := range []string{"page.js", "embed.js", "early.js", "site.css", "icon.svg"} {
		path := filepath.Join(outDir, "app", name)
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		extension := filepath.Ext(name)
		if b.entries[name], err = writeAsset(strings.TrimSuffix(name, extension), extension, content); err != nil {
			return err
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) esbuild(args ...string) ([]byte, error) {
	args = append(args, "--bundle", "--target=es2022", "--charset=utf8", "--legal-comments=none", "--log-level=warning")
	if !b.quick {
		args = append(args, "--minify")
	}
	return output(nil, "site/node_modules/.bin/esbuild", args...)
}

func define(name string, value any) string {
	text, _ := json.Marshal(value) // Only strings and collections of them come here.
	return "--define:" + name + "=" + string(text)
}

func goRoot() (string, error) {
	root, err := output(nil, "go", "env", "GOROOT")
	return strings.TrimSpace(string(root)), err
}

// buildWorker bundles the worker with the runtime script of the Go that compiled the engine.
func (b *builder) buildWorker() (string, error) {
	root, err := goRoot()
	if err != nil {
		return "", err
	}
	runtime := filepath.Join(root, "lib/wasm/wasm_exec.js")
	script, err := b.esbuild("site/src/engine/worker.ts", "--format=iife", "--alias:go-runtime="+runtime)
	if err != nil {
		return "", err
	}
	return writeAsset("worker", ".js", script)
}

func writeMessages() (map[string]string, error) {
	names := map[string]string{}
	for _, language := range languages[1:] {
		messages, err := catalogue.Load(".", language.Code)
		if err != nil {
			return nil, err
		}
		text, err := json.Marshal(messages)
		if err != nil {
			return nil, err
		}
		if names[language.Code], err = writeAsset(language.Code, ".json", text); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func widgetNames() ([]string, error) {
	names, err := filepath.Glob("site/src/widgets/*/index.ts")
	for i, path := range names {
		names[i] = filepath.Base(filepath.Dir(path))
	}
	return names, err
}
