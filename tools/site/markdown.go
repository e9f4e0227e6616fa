package main

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
)

var markdown = goldmark.New(
	// Alignment goes in an attribute, since the pages' security policy forbids inline styles.
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.CJK),
	goldmark.WithParserOptions(parser.WithAutoHeadingID(), parser.WithHeadingAttribute()),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

// scrollable lets a keyboard scroll what is too wide for a narrow screen.
var scrollable = strings.NewReplacer(
	"<pre>", `<pre tabindex="0">`,
	"<table>", `<div class="scroll" tabindex="0"><table>`,
	"</table>", "</table></div>",
)

// loneWidget matches an element on a line of its own, which Markdown takes for a paragraph.
var loneWidget = regexp.MustCompile(`(?m)^<p>(<scanlab-[^>]*></scanlab-[a-z-]+>)</p>$`)

func (e *edition) render(p *page) error {
	source := []byte(e.expand(p))
	document := markdown.Parser().Parse(text.NewReader(source))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			e.resolve(p, node)
		case *ast.Image:
			return ast.WalkContinue, e.publish(p, node)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return err
	}
	var out bytes.Buffer
	err = markdown.Renderer().Render(&out, source, document)
	p.Body = template.HTML(scrollable.Replace(loneWidget.ReplaceAllString(out.String(), "$1")))
	return err
}

// expand fills in the lists that a page asks for with a comment on a line of its own.
func (e *edition) expand(p *page) string {
	return strings.NewReplacer(
		"\n<!-- contents -->\n", "\n"+e.contents(p.Section)+"\n",
		"\n<!-- elements -->\n", "\n"+e.elements+"\n",
		"\n<!-- glossary -->\n", "\n"+glossaryMarkdown(e.terms)+"\n",
	).Replace(p.markdown)
}

func (e *edition) contents(section string) string {
	var out strings.Builder
	for _, part := range e.Parts(section) {
		if part.Title != "" {
			fmt.Fprintf(&out, "## %s\n\n", part.Title)
		}
		out.WriteString(`<ul class="cards">`)
		for _, p := range part.Pages {
			fmt.Fprintf(&out, `<li><a href="%s">%s</a> %s</li>`,
				path.Base(p.Path), template.HTMLEscapeString(p.Title), template.HTMLEscapeString(p.Summary))
		}
		out.WriteString("</ul>\n\n")
	}
	return out.String()
}

// resolve points a link to a Markdown file, or to "glossary:id", at the page that it becomes.
func (e *edition) resolve(from *page, link *ast.Link) {
	destination := string(link.Destination)
	if id, ok := strings.CutPrefix(destination, "glossary:"); ok {
		t, known := e.terms[id]
		if !known {
			e.broken = append(e.broken, fmt.Errorf("%s: the glossary has no term %q", from.Source, id))
		}
		link.Destination = []byte(pathUp(from.Path) + "glossary.html#" + id)
		link.Title = []byte(t.definition)
		link.SetAttributeString("class", []byte("term"))
		return
	}
	target, err := url.Parse(destination)
	if err != nil || target.Scheme != "" || path.Ext(target.Path) != ".md" {
		return
	}
	source := path.Join(path.Dir(from.Source), strings.Replace(target.Path, "."+e.Code+".md", ".md", 1))
	for _, p := range e.Pages {
		if p.Source == source {
			target.Path = pathUp(from.Path) + p.Path
			link.Destination = []byte(target.String())
			return
		}
	}
	e.broken = append(e.broken, fmt.Errorf("%s: the link to %s leads to no page", from.Source, destination))
}

// publish copies a page's picture into the site.
func (e *edition) publish(from *page, image *ast.Image) error {
	source := filepath.Join(filepath.Dir(from.Source), string(image.Destination))
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	name, err := writeAsset("image", filepath.Ext(source), content)
	image.Destination = []byte(pathUp(e.Folder+from.Path) + "app/" + name)
	return err
}
