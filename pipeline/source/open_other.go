//go:build !unix

package source

import "os"

func openRegular(path string) (readAtCloser, error) { return os.Open(path) }
