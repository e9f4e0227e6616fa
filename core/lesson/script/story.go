package script

// Telling says how much of an action to tell.
type Telling struct {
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

// Add tells a step, and reports whether it is the one to show.
func (s *Story) Add(sentence string, t Telling) bool {
	s.Steps = append(s.Steps, sentence)
	if len(s.Steps) == t.Pause {
		s.Step = t.Pause
	}
	return len(s.Steps) == t.Pause
}

// End tells the outcome, and reports whether it is to be shown, as no step before it was.
func (s *Story) End(sentence string) bool {
	s.Steps = append(s.Steps, sentence)
	if s.Step == 0 {
		s.Step = len(s.Steps)
	}
	return s.Step == len(s.Steps)
}
