package keyvalue

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/format/parquet/arrowschema"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const oldRows = 10

var columns = types.Schema{{Name: "id", Type: types.Of(types.Int64)}, {Name: "shape", Type: types.Of(types.Binary)}}

// from returns a schema whose rows come from one file for each value of a key.
func from(schema types.Schema, key string, values ...string) types.Schema {
	metadata := new(types.Metadata)
	for _, value := range values {
		pairs := []types.KeyValue{{Key: key, Value: value}}
		metadata.Files = append(metadata.Files, types.FileMetadata{Pairs: pairs, Schema: columns, Rows: oldRows})
	}
	schema = slices.Clone(schema)
	schema[0].Declared = &types.Declared{Metadata: metadata}
	return schema
}

func TestOnlyWhatStaysTrueIsKept(t *testing.T) {
	const (
		dropped = "(dropped)"
		ranged  = `{"columns": [{"name": "id"}], "index_columns": [{"kind": "range", "start": 5}]}`
		indexed = `{"columns": [{"name": "id"}], "index_columns": ["id"]}`
		noIndex = `{"columns":[{"name":"id"}],"index_columns":[]}`
		sparkID = `{"metadata":{"comment":"key"},"name":"id","nullable":true,"type":"long"}`
		binary  = `{"metadata":{},"name":"shape","nullable":true,"type":"binary"}`
		spark   = `{"fields":[` + sparkID + `,` + binary + `]}`
		points  = `{"columns":{"shape":{"bbox":[0,0,9,9],"crs":"a","geometry_types":["Point"]}},"primary_column":"shape"}`
	)
	cast := types.Schema{{Name: "id", Type: types.Of(types.Text)}, columns[1]}
	sparkAfterCast := strings.NewReplacer(`"comment":"key"`, "", "long", "string").Replace(spark)
	bothKinds := strings.NewReplacer(`"bbox":[0,0,9,9],`, "", `"Point"`, `"Point","Polygon"`).Replace(points)
	for name, c := range map[string]struct {
		schema    types.Schema
		rows      int64
		reordered bool
		want      string
	}{
		"any key":                 {from(columns, "owner", "a", "a"), 3, true, "a"},
		"a key that differs":      {from(columns, "owner", "a", "b"), 3, false, dropped},
		"the old calendar":        {from(columns, SparkLegacyDates, ""), oldRows, false, dropped},
		"an old Spark":            {from(columns, SparkVersion, "3.0.3"), oldRows, false, dropped},
		"a new Spark":             {from(columns, SparkVersion, "3.5.1"), oldRows, false, "3.5.1"},
		"Hive's calendar":         {from(columns, HiveProleptic, "false"), oldRows, false, "true"},
		"Avro's schema":           {from(columns, "parquet.avro.schema", "a"), 3, true, "a"},
		"Avro's, less a column":   {from(columns[:1], "parquet.avro.schema", "a"), 3, true, dropped},
		"a range":                 {from(columns, "pandas", ranged), oldRows, false, ranged},
		"a range, sorted":         {from(columns, "pandas", ranged), oldRows, true, noIndex},
		"a range, sampled":        {from(columns, "pandas", ranged), 3, false, noIndex},
		"a stored index":          {from(columns, "pandas", indexed, indexed), 3, true, indexed},
		"an index in folders":     {from(columns[1:], "pandas", indexed), 3, true, `{"columns":[],"index_columns":[]}`},
		"Spark's schema":          {from(columns, SparkSchema, spark), 3, true, spark},
		"Spark's, less a column":  {from(columns[1:], SparkSchema, spark), 3, true, `{"fields":[` + binary + `]}`},
		"Spark's, after a cast":   {from(cast, SparkSchema, spark), 3, true, sparkAfterCast},
		"all geometries":          {from(columns, geoKey, points), oldRows, true, points},
		"some geometries":         {from(columns, geoKey, points), 3, true, strings.Replace(points, `"bbox":[0,0,9,9],`, "", 1)},
		"no geometry column":      {from(columns[:1], geoKey, points), oldRows, false, dropped},
		"two coordinate systems":  {from(columns, geoKey, points, strings.Replace(points, `"a"`, `"b"`, 1)), 3, false, dropped},
		"two kinds of geometries": {from(columns, geoKey, points, strings.Replace(points, "Point", "Polygon", 1)), 3, false, bothKinds},
	} {
		got := dropped
		if pairs := NewKeeper(c.schema).Pairs(c.rows, c.reordered); len(pairs) > 0 {
			got = pairs[0].Value
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// wkb encodes a geometry from its type, its counts and its coordinates.
func wkb(order binary.AppendByteOrder, parts ...any) []byte {
	b := []byte{0}
	if order == binary.LittleEndian {
		b[0] = 1
	}
	for _, part := range parts {
		switch part := part.(type) {
		case int:
			b = order.AppendUint32(b, uint32(part))
		case float64:
			b = order.AppendUint64(b, math.Float64bits(part))
		case []byte:
			b = append(b, part...)
		}
	}
	return b
}

func TestEachFileGetsTheBoxOfItsOwnGeometries(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	polygon := wkb(big, wkbPolygon, 1, 2, 1.0, 2.0, -3.0, 4.5)
	for want, geometries := range map[string][][]byte{
		`"bbox":[-3,2,1,4.5],`:  {polygon, wkb(little, wkbPoint, math.NaN(), math.NaN())},
		`"bbox":[-3,0,7,4.5],`:  {wkb(little, wkbCollection, 2, polygon, wkb(little, 2000+wkbPoint, 7.0, 0.0, 99.0))},
		`"bbox":[1,2,3,1,2,3],`: {wkb(little, 1000+wkbLineString, 1, 1.0, 2.0, 3.0)},
		``:                      {polygon, polygon[:20]},
	} {
		k := NewKeeper(from(columns, geoKey, `{"columns":{"shape":{"bbox":[-9,-9,9,9],"encoding":"WKB"}},"primary_column":"shape"}`))
		values := vector.Of(columns[1].Type, types.Value{Null: true})
		for _, geometry := range geometries {
			values.Append(types.Value{Bytes: string(geometry)})
		}
		k.Add(1, values)
		if got := k.Pairs(3, false)[0].Value; !strings.Contains(got, `{`+want+`"encoding"`) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestADamagedArrowSchemaIsDroppedWithoutAPanic(t *testing.T) {
	schema := arrowschema.Schema{Fields: []arrowschema.Field{arrowField(columns[0]), arrowField(columns[1])}}
	whole := schema.Encode()
	if pairs := NewKeeper(from(columns, arrowschema.Key, whole)).Pairs(3, false); len(pairs) != 1 || pairs[0].Value != whole {
		t.Errorf("a sound schema became %v", pairs)
	}
	for at := range whole {
		for _, letter := range "A/g" {
			damaged := whole[:at] + string(letter) + whole[at+1:]
			for _, pair := range NewKeeper(from(columns, arrowschema.Key, damaged)).Pairs(3, false) {
				if arrowschema.Decode(pair.Value) == nil {
					t.Fatalf("%s was written as %s, which is damaged too", damaged, pair.Value)
				}
			}
		}
	}
}
