package history

// Narration says how much of an action to describe.
type Narration struct {
	// Steps asks for a sentence for each step. Without it there is only the outcome.
	Steps bool
	// Pause is the step to show, from 1. 0 shows the outcome.
	Pause int
}

// Story is what an action did.
type Story struct {
	// Steps has a sentence for each step, and the last is the outcome.
	Steps []string `json:"steps"`
	// Step is the one that is shown, from 1.
	Step int `json:"step"`
}

// Add records a step, and reports whether it is the one to show.
func (s *Story) Add(sentence string, t Narration) bool {
	s.Steps = append(s.Steps, sentence)
	if len(s.Steps) == t.Pause {
		s.Step = t.Pause
	}
	return len(s.Steps) == t.Pause
}

// End records the outcome. It is shown unless an earlier step is.
func (s *Story) End(sentence string) {
	s.Steps = append(s.Steps, sentence)
	if s.Step == 0 {
		s.Step = len(s.Steps)
	}
}
