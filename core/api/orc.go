package api

import (
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/explain/bytemap"
	"github.com/scanlab/scanlab/core/lesson/twins"
)

// OrcOperations returns the operations of this lesson.
func OrcOperations() []Operation {
	return []Operation{
		Define("orc", "Run one query on Parquet and on ORC, and set their parts side by side", setBesideParquet),
	}
}

// TwinsRequest runs a query on a Parquet and an ORC layout with the same settings.
type TwinsRequest struct {
	Question
	// Settings is a layout line without its format.
	Settings string `json:"settings,omitempty"`
}

// Twins is both results, and the bytes of the parts that do the same job.
type Twins struct {
	Parquet Twin         `json:"parquet"`
	ORC     Twin         `json:"orc"`
	Roles   []twins.Role `json:"roles"`
	Agree   bool         `json:"agree"`
	Summary string       `json:"summary"`
}

// Twin is one format's result.
type Twin struct {
	Layout string          `json:"layout"`
	Result QueryResult     `json:"result"`
	Map    bytemap.ByteMap `json:"map"`
}

func setBesideParquet(c *Call, r TwinsRequest) (*Twins, error) {
	p, err := c.Prepare(r.Question)
	if err != nil {
		return nil, err
	}
	p.Options.Explain = true
	t := &Twins{Roles: twins.Roles()}
	var results [2]*scan.Result
	for i, twin := range []*Twin{&t.Parquet, &t.ORC} {
		name := []string{"parquet", "orc"}[i]
		built, err := c.BuildLayout(r.Input, name+" "+r.Settings, "settings")
		if err != nil {
			return nil, err
		}
		if results[i], twin.Result, err = p.Run(built); err != nil {
			return nil, err
		}
		atlas := built.Atlas()
		drawn, err := atlas.Draw(p.Plan, results[i], nil)
		if err != nil {
			return nil, err
		}
		if err := twins.Count(t.Roles, twin == &t.ORC, atlas, p.Plan, results[i]); err != nil {
			return nil, err
		}
		twin.Layout, twin.Map = built.Line, *drawn
	}
	t.Agree, t.Summary = results[0].Fixed == results[1].Fixed, twins.Summary(results[0].Cost, results[1].Cost)
	return t, nil
}
