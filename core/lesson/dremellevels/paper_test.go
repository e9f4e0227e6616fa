package dremellevels

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// paper returns the example of the Dremel paper, from the file that the widget opens on.
func paper(t *testing.T) Request {
	t.Helper()
	text, err := os.ReadFile("../../../site/src/widgets/dremel/paper.json")
	if err != nil {
		t.Fatal(err)
	}
	var lines struct{ Schema, Records []string }
	if err := json.Unmarshal(text, &lines); err != nil {
		t.Fatal(err)
	}
	return Request{Schema: strings.Join(lines.Schema, "\n"), Records: strings.Join(lines.Records, "\n")}
}
