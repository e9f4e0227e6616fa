package keyvalue

import (
	"maps"
	"reflect"
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
)

// geoKey is the key of GeoParquet's metadata.
const geoKey = "geo"

// geo keeps the geometry columns that are unchanged and on which the files agree.
func (f *newFile) geo(values []string) (value string, ok bool) {
	versions := parseAll(values)
	if versions == nil {
		return "", false
	}
	kept := versions[0]
	columns := as[object](kept["columns"])
	for name := range columns {
		column := as[object](columns[name])
		agreed := column != nil && f.unchanged[name]
		for _, other := range versions[1:] {
			agreed = agreed && mergeGeometry(column, as[object](as[object](other["columns"])[name]))
		}
		if !agreed {
			delete(columns, name)
		} else if !f.hasCovering(column) {
			delete(column, "covering")
		}
	}
	if len(columns) == 0 {
		return "", false
	}
	if columns[as[string](kept["primary_column"])] == nil {
		kept["primary_column"] = slices.Min(slices.Collect(maps.Keys(columns)))
	}
	return format(kept, values[0]), true
}

// mergeGeometry makes a column's entry cover another file's too, and reports whether they are alike enough.
func mergeGeometry(column, other object) bool {
	if other == nil {
		return false
	}
	for _, key := range []string{"encoding", "crs", "edges", "epoch"} {
		a, hasA := column[key]
		b, hasB := other[key]
		if hasA != hasB || !reflect.DeepEqual(a, b) {
			return false
		}
	}
	// An empty list of types allows any.
	types, otherTypes := as[[]any](column["geometry_types"]), as[[]any](other["geometry_types"])
	merged := []any{}
	for _, name := range slices.Concat(types, otherTypes) {
		if len(types) > 0 && len(otherTypes) > 0 && !slices.Contains(merged, any(as[string](name))) {
			merged = append(merged, as[string](name))
		}
	}
	maps.DeleteFunc(column, func(key string, value any) bool { return key != "bbox" && !reflect.DeepEqual(value, other[key]) })
	column["geometry_types"] = merged
	return true
}

// hasCovering reports whether the columns that hold each geometry's bounds are unchanged.
func (f *newFile) hasCovering(column object) bool {
	for _, path := range as[object](as[object](column["covering"])["bbox"]) {
		names := as[[]any](path)
		if len(names) == 0 || !f.unchanged[as[string](names[0])] {
			return false
		}
	}
	return true
}

// boxesToMeasure has an entry for each column whose bbox must be measured again. The entry is nil where that can't be done.
func boxesToMeasure(pairs []types.KeyValue) map[string]*box {
	value, _ := lookUp(pairs, geoKey)
	boxes := map[string]*box{}
	for name, entry := range as[object](parse(value)["columns"]) {
		column := as[object](entry)
		if column["bbox"] == nil {
			continue
		}
		boxes[name] = nil
		// An edge on a sphere can reach past its corners.
		if column["encoding"] == "WKB" && (column["edges"] == nil || column["edges"] == "planar") {
			boxes[name] = newBox()
		}
	}
	return boxes
}

// withBoxes returns a copy of some metadata, in which these columns have their new bbox or none.
func withBoxes(pairs []types.KeyValue, boxes map[string]*box) []types.KeyValue {
	pairs = slices.Clone(pairs)
	for i, pair := range pairs {
		if pair.Key != geoKey || len(boxes) == 0 {
			continue
		}
		geo := parse(pair.Value)
		for name, b := range boxes {
			column := as[object](as[object](geo["columns"])[name])
			delete(column, "bbox")
			if corners := b.corners(); corners != nil && column != nil {
				column["bbox"] = corners
			}
		}
		pairs[i].Value = format(geo, pair.Value)
	}
	return pairs
}
