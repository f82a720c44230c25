package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// ReadFile calls read with the file at path, or with stdin if path is "-".
// Every error names the file, once.
func ReadFile(path string, read func(io.Reader) error) error {
	if path == "-" {
		return inFile("stdin", read(os.Stdin))
	}
	file, err := os.Open(path)
	if err != nil {
		return inFile(path, err)
	}
	defer file.Close()
	return inFile(path, read(file))
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
