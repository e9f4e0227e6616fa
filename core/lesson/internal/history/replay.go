package history

import (
	"fmt"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// History is the part of a request that says what has been done to an index.
type History struct {
	// Actions are lines such as "insert 5, 9", "delete 9", "ascending 100", "random 100", "update 50" or "drop 50".
	Actions []string `json:"actions,omitempty"`
	// Find is a key to look up after them. With To, it is the start of a range.
	Find string `json:"find,omitempty"`
	To   string `json:"to,omitempty"`
	// Step is the step of the last action to show, from 1. The default is its outcome.
	Step int `json:"step,omitempty"`
}

// Index is a structure that actions can be replayed on. S is its own type.
type Index[S any] interface {
	Clone() S
	Size() int64
	Apply(Action, Narration) error
}

// parse returns the actions, with the lookup as the last.
func (h History) parse() ([]Action, error) {
	actions, err := Parse(h.Actions)
	if err != nil || h.Find == "" {
		return actions, api.InField("actions", err)
	}
	lookup, err := parseAction(Find + ": " + h.Find)
	if err != nil {
		return nil, api.InField("find", err)
	}
	if h.To != "" {
		lookup, err = parseAction(Range + ": " + h.Find + " .. " + h.To)
	}
	return append(actions, lookup), api.InField("to", err)
}

// Replay applies a history to the index that start returns. cacheKey must identify that start.
// The start, and the index after each bulk action, are cached. Other actions are quick to apply again.
func Replay[S Index[S]](c *api.Call, cacheKey string, start func() (S, error), h History) (index S, err error) {
	actions, err := h.parse()
	if err != nil {
		return index, err
	}
	r := replayer[S]{call: c, cacheKey: cacheKey, start: start, history: h, actions: actions}
	return r.after(len(actions))
}

type replayer[S Index[S]] struct {
	call     *api.Call
	cacheKey string
	start    func() (S, error)
	history  History
	actions  []Action
}

// after returns the index after the first n actions. The caller may change it.
func (r *replayer[S]) after(n int) (S, error) {
	if n == 0 || r.actions[n-1].Bulk() {
		index, err := r.cached(n)
		if err != nil {
			return index, err
		}
		return index.Clone(), nil
	}
	index, err := r.after(n - 1)
	if err != nil {
		return index, err
	}
	return index, r.apply(index, n, Narration{Steps: n == len(r.actions), Pause: r.history.Step})
}

func (r *replayer[S]) cached(n int) (S, error) {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = r.actions[i].Text
	}
	return catalog.Cached(r.call.Job, fmt.Sprintf("%s %q", r.cacheKey, texts), func() (S, int64, error) {
		index, err := r.build(n)
		if err != nil {
			return index, 0, err
		}
		return index, index.Size(), nil
	})
}

func (r *replayer[S]) build(n int) (S, error) {
	if n == 0 {
		return r.start()
	}
	index, err := r.after(n - 1)
	if err != nil {
		return index, err
	}
	progress := r.call.Step(phrase.T("Replaying the actions"))
	progress(float64(n-1) / float64(len(r.actions)))
	return index, r.apply(index, n, Narration{})
}

// apply carries out action number n, counted from 1.
func (r *replayer[S]) apply(index S, n int, narration Narration) error {
	field := "actions"
	if n == len(r.actions) && r.history.Find != "" {
		field = "find"
	}
	return api.InField(field, index.Apply(r.actions[n-1], narration))
}
