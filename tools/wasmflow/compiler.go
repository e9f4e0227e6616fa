package main

import "fmt"

// compiler is the one whose output this command was written for and is tested on. The Makefile names it too.
const compiler = "go1.27.3"

// compilerOf reads the compiler's version from a custom section, if it is the one named "producers":
//
//	name │ fields │ field's name │ values │ value's name │ version │ …
func compilerOf(content []byte) (version string, found bool) {
	r := &reader{data: content}
	text := func() string { return string(r.take(r.number())) }
	if text() != "producers" {
		return "", false
	}
	r.number()
	field := text()
	r.number()
	language := text()
	version = text()
	return version, field == "language" && language == "Go" && !r.failed
}

// checkCompiler refuses another compiler's output, whose calls and stack this command might rewrite wrongly.
func checkCompiler(version string) error {
	if version == compiler {
		return nil
	}
	if version == "" {
		version = "an unknown compiler"
	}
	return fmt.Errorf("this was built by %s, and wasmflow is written for %s; build with make, or set GOTOOLCHAIN=%[2]s", version, compiler)
}
