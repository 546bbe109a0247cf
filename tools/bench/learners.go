package main

import (
	"encoding/json"
	"os"
	"sync"
)

// learners holds the flags of train for each way to learn.
var learners = []string{
	"--learner weighted",
	"--learner weighted --features quadtree",
	"--learner weighted --features segments",
	"--learner ttss",
	"--learner ttss --stochastic",
	"--learner ecgi",
	"--learner ecgi --stochastic",
	"--learner ecgi --features quadtree",
	"--learner ecgi --features quadtree --stochastic",
	"--learner ecgi --features segments",
	"--learner ecgi --features segments --stochastic",
}

// A training is the job of the train command, and the model that it leaves.
type training struct {
	job            job
	program, model input
}

// defaultOnMNIST is in two tables, and too slow to do twice.
var defaultOnMNIST = train(learners[0]+" --workers 2", mnistTrain.idx())

func train(flags string, data input) training { return trainWith(program, flags, data) }

func trainWith(program input, flags string, data input) training {
	path := sync.OnceValues(output)
	j := bestOf(process(program, "train "+flags+" ? -o", data, path))
	return training{j, program, derive(j, func(result) (string, error) { return path() })}
}

// scored returns the training job, with the model's accuracy as its work.
func (t training) scored(test input) job {
	return derive(t.job, func(r result) (result, error) {
		evaluation, err := t.evaluate(test)
		r.work = evaluation.work
		return r, err
	})
}

// evaluate runs eval once, and gives the accuracy as its work.
func (t training) evaluate(test input) (result, error) {
	r, output, err := launch("? eval --format json -m", t.program, t.model, test)
	if err != nil {
		return r, err
	}
	text, err := os.ReadFile(output)
	if err != nil {
		return r, err
	}
	var evaluation struct{ Accuracy float64 }
	err = json.Unmarshal(text, &evaluation)
	r.work = formatAccuracy(evaluation.Accuracy)
	return r, err
}

func mnistTable() table {
	t := table{
		key: "mnist", title: "Every learner on all of MNIST",
		legend:   "`train` learns the 60,000 training digits with two workers, and `eval` tests on the 10,000 test digits.",
		headings: []string{"Flags", "Clock", "CPU", "Peak memory", "Model", "`eval` CPU", "`eval` peak", "Test"},
	}
	for i, flags := range learners {
		trained := defaultOnMNIST
		if i > 0 {
			trained = train(flags+" --workers 2", mnistTrain.idx())
		}
		t.rows = append(t.rows, row{"`" + flags + "`", trained.cells})
	}
	return t
}

func (t training) cells() ([]string, error) {
	const maxPeak = 2e9
	r, err := t.job()
	if err != nil {
		return nil, err
	}
	file, err := derive(t.model, os.Stat)()
	if err != nil {
		return nil, err
	}
	test, err := t.evaluate(mnistTest.idx())
	return []string{
		formatSeconds(r.wall), formatSeconds(r.cpu), formatLimited(r.memory, maxPeak), formatBytes(float64(file.Size())),
		formatSeconds(test.cpu), formatBytes(test.memory), test.work,
	}, err
}
