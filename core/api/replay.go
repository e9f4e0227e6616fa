package api

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/script"
)

// History is what has been done to an index since its start.
type History struct {
	// Actions are lines such as "insert 5, 9", "delete 9", "ascending 100", "random 100", "update 50" or "drop 50".
	Actions []string `json:"actions,omitempty"`
	// Find is a key to look up after them. With To, it is the start of a range.
	Find string `json:"find,omitempty"`
	To   string `json:"to,omitempty"`
	// Step is the step of the last action to show, from 1. The default is its outcome.
	Step int `json:"step,omitempty"`
}

// playable is a structure that a script can be played on.
type playable[S any] interface {
	Clone() S
	Size() int64
	Apply(script.Action, script.Telling) error
}

func (h History) parse() ([]script.Action, error) {
	actions, err := script.Parse(h.Actions)
	if err != nil || h.Find == "" {
		return actions, InField("actions", err)
	}
	if _, err = script.ParseKey(h.Find); err != nil {
		return nil, InField("find", err)
	}
	line := script.Find + " " + h.Find
	if h.To != "" {
		line = script.Range + " " + h.Find + " .. " + h.To
	}
	last, err := script.Parse([]string{line})
	return append(actions, last...), InField("to", err)
}

// replay plays a history from a start, which key names. The start, and the state
// after each long action, are cached; short actions are quick to play again.
func replay[S playable[S]](c *Call, key string, start func() (S, error), h History) (state S, err error) {
	actions, err := h.parse()
	if err != nil {
		return state, err
	}
	var after func(n int) (S, error)
	step := func(state S, n int, telling script.Telling) error {
		if n == len(actions) && h.Find != "" {
			return InField("find", state.Apply(actions[n-1], telling))
		}
		return InField("actions", state.Apply(actions[n-1], telling))
	}
	cached := func(n int) (S, error) {
		texts := make([]string, n)
		for i := range texts {
			texts[i] = actions[i].Text
		}
		return catalog.Cached(c.Job, fmt.Sprintf("%s %q", key, texts), func() (state S, size int64, err error) {
			if n == 0 {
				state, err = start()
			} else if state, err = after(n - 1); err == nil {
				c.Step(phrase.T("Replaying the actions"))(float64(n-1) / float64(len(actions)))
				err = step(state, n, script.Telling{})
			}
			if err != nil {
				return state, 0, err
			}
			return state, state.Size(), nil
		})
	}
	after = func(n int) (state S, err error) {
		if n == 0 || actions[n-1].Bulk() {
			state, err = cached(n)
			if err == nil {
				state = state.Clone()
			}
			return state, err
		}
		state, err = after(n - 1)
		if err == nil {
			err = step(state, n, script.Telling{Steps: n == len(actions), Pause: h.Step})
		}
		return state, err
	}
	return after(len(actions))
}
