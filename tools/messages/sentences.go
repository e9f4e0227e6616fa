package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// sentence is English text, with the way to find its placeholders.
type sentence struct {
	text         string
	placeholders func(string) map[string]bool
}

func (s sentence) accepts(translation string) bool {
	return maps.Equal(s.placeholders(s.text), s.placeholders(translation))
}

func sentences(paths []string) (found []sentence, err error) {
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			read := readers[filepath.Ext(path)]
			if err != nil || entry.IsDir() || read == nil || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			more, err := read(string(source))
			found = append(found, more...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

var readers = map[string]func(string) ([]sentence, error){".go": inGo, ".ts": inScript, ".html": inScript}

const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	// scriptCall matches t("…") and t("…" + "…") in TypeScript, and {{t "…"}} in a page template.
	scriptCall = regexp.MustCompile(`(?:\bt\(\s*|\{\{t )((?:` + quoted + `)(?:\s*\+\s*(?:` + quoted + `))*)`)
	literal    = regexp.MustCompile(quoted)
	unescape   = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, `\n`, "\n")
	braced     = regexp.MustCompile(`\{\w+\}`)
	verb       = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
)

func inScript(source string) (found []sentence, err error) {
	for _, match := range scriptCall.FindAllStringSubmatch(source, -1) {
		var text strings.Builder
		for _, part := range literal.FindAllString(match[1], -1) {
			text.WriteString(unescape.Replace(part[1 : len(part)-1]))
		}
		found = append(found, sentence{text.String(), names})
	}
	return found, nil
}

// inGo finds the literal formats that are handed to core/engine/phrase.
func inGo(source string) (found []sentence, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok {
			for _, arg := range formats(call) {
				if text, ok := literalText(arg); ok {
					found = append(found, sentence{text, verbs})
				}
			}
		}
	}
	return found, nil
}

// literalText returns the text of a string literal, or of several that are joined with + to fit their lines.
func literalText(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.BinaryExpr:
		left, leftIsText := literalText(e.X)
		right, rightIsText := literalText(e.Y)
		return left + right, leftIsText && rightIsText
	}
	return "", false
}

func formats(call *ast.CallExpr) []ast.Expr {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	if pkg, ok := function.X.(*ast.Ident); !ok || pkg.Name != "phrase" {
		return nil
	}
	switch function.Sel.Name {
	case "T", "F", "Errorf":
		return call.Args[:1]
	case "N":
		return call.Args[1:]
	}
	return nil
}

func names(text string) map[string]bool {
	set := map[string]bool{}
	for _, name := range braced.FindAllString(text, -1) {
		set[name] = true
	}
	return set
}

// verbs pairs each verb with the argument that it takes, so that a translation may reorder them with %[2]s.
func verbs(format string) map[string]bool {
	set, position := map[string]bool{}, 0
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		position++
		if match[1] != "" {
			position, _ = strconv.Atoi(match[1])
		}
		set[strconv.Itoa(position)+match[2]] = true
	}
	return set
}
