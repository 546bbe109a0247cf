package main

import (
	"bufio"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"
)

// scratch is the folder for files that depend on the code under test, and so last for one run.
var scratch string

// An input returns the path of a file or folder, making it first if need be.
type input = func() (path string, err error)

// A maker creates a file or a folder, and perhaps others beside it.
type maker func(path string) error

// cached returns an input that later runs use again. Its name must change
// whenever its content does.
func cached(name string, create maker) input {
	return func() (string, error) { return ensure(cache, name, create) }
}

// fresh returns an input that each run makes anew.
func fresh(name string, create maker) input {
	return func() (string, error) { return ensure(scratch, name, create) }
}

// ensure gives each input a folder of its own, which appears whole or not at all.
func ensure(parent, name string, create maker) (string, error) {
	folder := filepath.Join(parent, name+".d")
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if parent == cache {
		log.Println("making", name)
	}
	draft, err := os.MkdirTemp(scratch, "draft-")
	if err != nil {
		return "", err
	}
	if err := create(filepath.Join(draft, name)); err != nil {
		return "", err
	}
	return path, os.Rename(draft, folder)
}

// output is a path at which nothing exists yet.
func output() (string, error) {
	folder, err := os.MkdirTemp(scratch, "output-")
	return filepath.Join(folder, "output"), err
}

// given returns a source of a value that needs no making.
func given[T any](value T) func() (T, error) {
	return func() (T, error) { return value, nil }
}

// derive returns a source of what f makes of another source's value. It calls f once.
func derive[T, U any](in func() (T, error), f func(T) (U, error)) func() (U, error) {
	return sync.OnceValues(func() (U, error) {
		value, err := in()
		if err != nil {
			var none U
			return none, err
		}
		return f(value)
	})
}

// from returns a maker that needs the value of a source.
func from[T any](in func() (T, error), create func(value T, path string) error) maker {
	return func(path string) error {
		value, err := in()
		if err != nil {
			return err
		}
		return create(value, path)
	}
}

// writeFile creates a file. Errors in writing to w stick, so write need not check them.
func writeFile(path string, write func(w io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return errors.Join(write(w), w.Flush(), file.Close())
}
