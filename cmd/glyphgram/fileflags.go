package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A pathValue is a flag that names a file or folder.
type pathValue struct {
	value
	isOutput bool
}

// pathFlag adds a flag for a file or folder. It is taken for an input, unless it is -o.
func pathFlag(cmd *cobra.Command, dst *string, name, short, usage string) {
	addPathFlag(cmd, dst, name, short, usage, short == "o", func(string) error { return nil })
}

// fileFlag adds a flag for an output whose extension may name none but the given formats.
func fileFlag(cmd *cobra.Command, dst *string, name, short, usage string, formats ...string) {
	addPathFlag(cmd, dst, name, short, usage, true, func(path string) error {
		if named := formatNamedBy(path); named != "" && !slices.Contains(formats, named) {
			return fmt.Errorf("the file would be %s, not %s", formats[0], named)
		}
		return nil
	})
}

func addPathFlag(cmd *cobra.Command, dst *string, name, short, usage string, isOutput bool, check func(string) error) {
	parse := func(text string) error {
		// An empty name, as from an unset shell variable, must not pass for the default.
		if *dst = text; text == "" {
			return errors.New("the name is empty")
		}
		return check(text)
	}
	cmd.Flags().VarP(&pathValue{value{parse: parse}, isOutput}, name, short, usage)
}

// outputFlag adds -o for a command that has a [formatFlag].
func outputFlag(cmd *cobra.Command, dst *string) {
	*dst = stdout
	pathFlag(cmd, dst, "output", "o", "write to this `FILE` instead of standard output")
}

// formatFlag adds --format. Without it, the format is the one that the extension of
// the output names, which must be among the choices, or else the first choice.
func formatFlag[T ~string](cmd *cobra.Command, dst *T, output *string, usage string, choices ...T) {
	*dst = choices[0]
	choiceFlag(cmd, dst, "format", usage, choices...)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		named := T(formatNamedBy(*output))
		if named == "" || cmd.Flags().Changed("format") {
			return nil
		}
		if !slices.Contains(choices, named) {
			return fmt.Errorf("%s: %s does not write %s; use another name, or choose a --format: %s",
				*output, cmd.Name(), named, strings.Join(words(choices), ", "))
		}
		*dst = named
		return nil
	}
}

// formatExtensions lists the extensions that promise a format, and formatAliases
// gives the usual name of some more. Any other, such as txt, promises none.
var (
	formatExtensions = strings.Fields(`abbadingo att csv dot html jsonl lines svg svmlight timbuk tsv
		arff arrow db feather h5 hdf5 json mat npy npz onnx parquet pickle pkl pt rds safetensors sqlite toml xml yaml yml
		doc docx ods odt pdf xls xlsx bmp gif jpeg jpg pbm pgm png tif tiff webp 7z bz2 gz tar tgz xz zip zst`)
	formatAliases = map[string]string{"gv": "dot", "htm": "html", "libsvm": "svmlight", "ndjson": "jsonl", "svm": "svmlight"}
)

// formatNamedBy returns the format that a file's extension promises, or "".
func formatNamedBy(path string) string {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if format := cmp.Or(formatAliases[extension], extension); slices.Contains(formatExtensions, format) {
		return format
	}
	return ""
}
