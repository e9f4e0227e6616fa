package input

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// resolveParquet decides what Parquet footers leave open: the calendar, and the digits of INT96 and of long decimals.
func (o *opener) resolveParquet() error {
	for _, f := range o.files {
		if _, isParquet := f.Format.(parquet.Format); !isParquet {
			continue
		}
		format := parquet.Format{Settings: &parquet.Settings{Calendar: o.calendar}}
		if o.calendar != "" {
			f.Format = format
		}
		if !f.needsSurvey && len(o.Types) == 0 {
			continue
		}
		survey, err := format.Survey(f.Blob, o.Types)
		if err != nil {
			return o.inFile(f, err)
		}
		if len(survey.LongDecimals) > 0 {
			return o.inFile(f, o.askAboutLongDecimal(survey.LongDecimals[0], survey.Schema))
		}
		f.Format, f.schema = survey.Format, survey.Schema
		if survey.OldCalendar {
			o.survey.Note(phrase.T("Calendar"), phrase.T("early dates are converted from the Julian calendar of Spark and Hive"))
		}
		if len(survey.CutTimes) > 0 {
			o.survey.Caution(phrase.T("Nanoseconds cut, so that years outside 1677 to 2262 fit"), infer.List(survey.CutTimes))
		}
	}
	return nil
}

func (o *opener) askAboutLongDecimal(column string, schema types.Schema) error {
	// Its type so far has text in place of the decimals, also inside a nested column.
	exact := schema[schema.Index(column)].Type
	if exact.Shape != nil {
		return infer.Ask(phrase.F("column %q has decimals of more than 38 digits; read them as text, which keeps every digit", column),
			o.typeChoice(column, exact))
	}
	return infer.Ask(
		phrase.F("column %q has decimals of more than 38 digits; text keeps every digit, and float64 rounds them", column),
		o.typeChoice(column, exact), o.typeChoice(column, types.Of(types.Float64)))
}
