package main

import (
	"encoding/json"
	"fmt"

	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/types"
)

// constants declares the lists that a page needs before an engine has loaded.
func constants() string {
	periods, _ := json.Marshal(map[string][]string{ // Strings always have a JSON form.
		"date":      hive.PeriodNamesOf(types.Of(types.Date)),
		"timestamp": hive.PeriodNamesOf(types.Of(types.Timestamp)),
	})
	return fmt.Sprintf("\n/** The periods that a column of each type can be partitioned by. */\nexport const PERIODS = %s;\n", periods)
}
