package main

import (
	"fmt"
	"io"
	"strconv"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/infer"
)

func writeEvaluation(w io.Writer, e *glyphgram.Evaluation, failed int) error {
	write := func(w io.Writer, e *glyphgram.Evaluation) error { return writeConfusion(w, e, terminalWidth()) }
	if e.Characters > 0 {
		write = writeMistakes // whole texts are too many for a matrix
	}
	if err := write(w, e); err != nil {
		return err
	}
	text := "\n"
	if e.Characters > 0 {
		if e.Correct == e.Total {
			text = "" // nothing stands above
		}
		text += report.CharacterErrors(e) + "\n"
	}
	if e.Undecided > 0 {
		text += "undecided: " + report.Reasons(e) + "\n"
	}
	low, high := e.Interval()
	text += fmt.Sprintf("accuracy %.2f%% (%d of %d; 95%% interval %.2f to %.2f), %d undecided, %d ties\n",
		100*e.Accuracy(), e.Correct, e.Total, 100*low, 100*high, e.Undecided, e.Ties)
	if failed > 0 {
		text += fmt.Sprintf("%d more failed, and are not counted\n", failed)
	}
	_, err := io.WriteString(w, text)
	return err
}

func evaluationJSON(e *glyphgram.Evaluation, failed int) any {
	type class struct {
		Total     int            `json:"total"`
		Precision float64        `json:"precision"`
		Recall    float64        `json:"recall"`
		Undecided int            `json:"undecided"`
		ReadAs    map[string]int `json:"read_as"`
	}
	summary := struct {
		Total       int                         `json:"total"`
		Correct     int                         `json:"correct"`
		Ties        int                         `json:"ties"`
		Undecided   int                         `json:"undecided"`
		Failed      int                         `json:"failed"`
		Accuracy    float64                     `json:"accuracy"`
		Interval    [2]float64                  `json:"interval"`
		Calibration *float64                    `json:"calibration_error,omitempty"`
		Characters  *float64                    `json:"character_error_rate,omitempty"`
		Classes     map[string]*class           `json:"classes"`
		Reasons     map[glyphgram.Undecided]int `json:"reasons"`
	}{Total: e.Total, Correct: e.Correct, Ties: e.Ties, Undecided: e.Undecided, Failed: failed, Accuracy: e.Accuracy(), Classes: map[string]*class{}}
	summary.Reasons = e.Reasons()
	summary.Interval[0], summary.Interval[1] = e.Interval()
	if e.Characters > 0 {
		summary.Characters = new(e.CharacterErrorRate())
	}
	if e.Scale == infer.Probability {
		summary.Calibration = new(e.CalibrationError())
	}
	for _, c := range e.Classes() {
		summary.Classes[c.Label] = &class{Total: c.Actual, Precision: c.Precision(), Recall: c.Recall(), ReadAs: map[string]int{}}
	}
	for outcome, n := range e.Confusion {
		if c := summary.Classes[outcome.Actual]; outcome.Undecided != "" {
			c.Undecided += n
		} else {
			c.ReadAs[outcome.Predicted] = n
		}
	}
	return summary
}

// writeSuspects writes a row for every wrong answer, the most suspect label first.
func writeSuspects(write table.Writer, e *glyphgram.Evaluation) error {
	rows := resultRows{scale: e.Scale}
	if err := write("source", "label", "answer", rows.scoreName(), "undecided", "suspicion"); err != nil {
		return err
	}
	for _, s := range e.Suspects() {
		score := rows.score(glyphgram.Prediction{Result: glyphgram.Result{Undecided: s.Undecided, Confidence: s.Confidence, Distance: s.Distance}})
		if err := write(s.Name, s.Actual, s.Predicted, score, string(s.Undecided), strconv.FormatFloat(s.Suspicion, 'f', 6, 64)); err != nil {
			return err
		}
	}
	return nil
}
