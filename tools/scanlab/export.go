package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

func (h *host) exportCommand() *cobra.Command {
	command := newCommand("export DIR|FILE.html", "Write the site as static files, or a lesson or a homework as one file", completeFiles)
	var force bool
	var choice pageChoice
	flagSet{command}.page(&choice)
	flagSet{command}.force(&force)
	command.RunE = func(_ *cobra.Command, operands []string) error {
		if site == nil {
			return errNoSite
		}
		if choice.isMade() || isPageName(operands[0]) {
			return h.exportPage(operands[0], choice, force)
		}
		return h.export(operands[0], force)
	}
	return command
}

func (h *host) export(out string, force bool) error {
	place, err := placeOf(out)
	if err != nil {
		return err
	}
	d := &draft{host: h, place: place, force: force, mayDelete: isPartOfSite}
	if err := d.start(); err != nil {
		return err
	}
	err = fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return copyFromSite(d, path)
	})
	if err != nil {
		return err
	}
	if err := d.publish(""); err != nil {
		return err
	}
	say(h.out, "Wrote the site to %s. Any file server can serve it.\n", plain(out))
	return nil
}

func copyFromSite(d *draft, path string) error {
	content, err := fs.ReadFile(site, path)
	if err != nil {
		return err
	}
	file, err := d.create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// hashedAsset matches the files that are named by their content, and so differ between versions.
var hashedAsset = phrase.Syntax(`^app/([A-Z2-7]{8}|[\w-]+-[0-9a-f]{10})\.[\w.]+$`)

// isPartOfSite reports whether export, of this version or another, could have written an entry.
func isPartOfSite(relative string, entry fs.DirEntry) bool {
	info, err := fs.Stat(site, relative)
	if err == nil {
		return info.IsDir() == entry.IsDir()
	}
	return !entry.IsDir() && (hashedAsset().MatchString(relative) || entry.Name() == ".DS_Store")
}
