package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/infer"
)

// thresholds shows the curve of errors against rejections, with a row for each
// point at which the errors have halved again.
func thresholds(curve []glyphgram.Rejection, total int, scale infer.Scale) *section {
	table := &grid{Head: []string{"--min-confidence", "set aside", "errors left", "error rate"}}
	if scale == infer.Distance {
		table.Head[0] = "lead in distance"
	}
	limit := curve[0].Errors
	for _, r := range curve {
		if r.Errors > limit || math.IsInf(r.Threshold, 0) {
			continue
		}
		limit = r.Errors / 2
		table.Rows = append(table.Rows, []entry{
			{Text: decimal(r.Threshold)},
			{Text: fmt.Sprintf("%d (%s)", r.Rejected, percentOf(r.Rejected, total))},
			{Text: strconv.Itoa(r.Errors)},
			{Text: percentOf(r.Errors, total-r.Rejected)},
		})
	}
	return &section{
		ID: "thresholds", Title: "Errors against rejections",
		Note: "Setting the least sure answers aside, for a person to check, removes errors. " +
			"Undecided answers are always set aside. The error rate is among the answers that are left.",
		Picture: draw.RejectionCurve(curve, total), Table: table,
	}
}

// decimal writes a number in full, so that it can be given back as a flag.
func decimal(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
