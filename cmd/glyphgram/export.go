package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram/infer"
)

func newExport() *cobra.Command {
	var (
		class, output, symbols string
		format                 infer.Format
	)
	cmd := &cobra.Command{
		Use:   "export MODEL --class C [--format dot|att|timbuk] [-o FILE]",
		Short: "Write a class's automaton for Graphviz, OpenFst or Timbuk",
		Long: `Export writes the automaton of one class of a TTSS or ECGI model. AT&T text is
an acceptor with the symbols as they are; OpenFst needs the table from --symbols
to read it, since it takes a bare 0 for epsilon.`,
		Example: `  glyphgram export ttss.model --class 7 | dot -Tsvg -o seven.svg
  glyphgram export ttss.model --class 7 --format att --symbols 7.syms -o 7.att
  fstcompile --acceptor --isymbols=7.syms 7.att 7.fst`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if symbols != "" && format != infer.ATT {
				return usageErrorf("--symbols applies only with --format att")
			}
			if err := checkOutputs(args, output, symbols); err != nil {
				return err
			}
			model, err := loadModel(args[0])
			if err != nil {
				return err
			}
			err = writeOutput(output, func(w io.Writer) error { return model.Export(w, class, format) })
			if err != nil || symbols == "" {
				return err
			}
			return writeOutput(symbols, func(w io.Writer) error { return model.Export(w, class, infer.Symbols) })
		},
	}
	cmd.Flags().StringVar(&class, "class", "", "the label `C` of the class")
	require(cmd, "class")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("class", completeClass))
	formatFlag(cmd, &format, &output, "the notation", infer.DOT, infer.ATT, infer.Timbuk)
	outputFlag(cmd, &output)
	fileFlag(cmd, &symbols, "symbols", "", "also write OpenFst's symbol table to this `FILE`", "text")
	return cmd
}

func completeClass(_ *cobra.Command, args []string, _ string) (classes []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		if model, err := loadModel(args[0]); err == nil {
			classes = model.Classes()
		}
	}
	return classes, cobra.ShellCompDirectiveNoFileComp
}
