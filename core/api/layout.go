package api

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// Formats is what a layout editor offers.
type Formats struct {
	Formats []FormatInfo `json:"formats"`
	Codecs  []CodecInfo  `json:"codecs"`
	// Reader lists the switches of a reader profile, which also has gap.
	Reader []string `json:"reader"`
}

// FormatInfo is a format and its defaults.
type FormatInfo struct {
	Name     string `json:"name"`
	Columnar bool   `json:"columnar"`
	// Settings names what its layout line may set.
	Settings []string `json:"settings"`
	// Encodings starts with the default.
	Encodings []string `json:"encodings"`
	Codec     string   `json:"codec"`
	PageBytes int      `json:"pageBytes"`
	GroupRows int      `json:"groupRows"`
}

// CodecInfo is a codec. Its levels run from 1 to MaxLevel, which is 0 where it has none.
type CodecInfo struct {
	Name     string `json:"name"`
	MaxLevel int    `json:"maxLevel"`
}

func formats(*Call, struct{}) (*Formats, error) {
	f := &Formats{Reader: scan.MechanismNames}
	for _, d := range format.All {
		settings := slices.DeleteFunc(slices.Clone(layout.SettingNames), func(name string) bool { return !layout.Takes(d, name) })
		f.Formats = append(f.Formats, FormatInfo{
			Name:      d.Name,
			Columnar:  d.Columnar,
			Settings:  settings,
			Encodings: append([]string{}, d.Encodings...),
			Codec:     d.Codec.String(),
			PageBytes: d.PageBytes,
			GroupRows: layout.DefaultGroupRows,
		})
	}
	for kind, name := range codec.Names {
		f.Codecs = append(f.Codecs, CodecInfo{name, codec.Kind(kind).MaxLevel()})
	}
	return f, nil
}

// LayoutRequest gives a layout as a line, or else as a format with settings.
type LayoutRequest struct {
	Input
	Layout string `json:"layout,omitempty"`
	Format string `json:"format,omitempty"`
	// Settings that the format doesn't take are left out, so that an editor can switch formats.
	Settings []layout.Setting `json:"settings,omitempty"`
}

// LayoutParts is a layout as a line and as settings. Settings holds only what differs from the defaults.
type LayoutParts struct {
	Layout   string           `json:"layout"`
	Format   string           `json:"format"`
	Settings []layout.Setting `json:"settings"`
}

func editLayout(c *Call, r LayoutRequest) (*LayoutParts, error) {
	if _, err := c.InputSchema(r.Input); err != nil {
		return nil, err
	}
	if r.Layout == "" {
		d := format.Named(r.Format)
		notTaken := func(s layout.Setting) bool { return d == nil || !layout.Takes(d, s.Name) }
		r.Layout = layout.Line(r.Format, slices.DeleteFunc(r.Settings, notTaken))
	}
	spec, err := c.Parse(r.Recipe(), r.Layout)
	if err != nil {
		return nil, InField("layout", err)
	}
	if spec == nil {
		return &LayoutParts{catalog.InPlace, catalog.InPlace, []layout.Setting{}}, nil
	}
	return &LayoutParts{spec.String(), spec.Format.Name, spec.Settings()}, nil
}
