//go:build !unix

package testenv

import (
	"os/exec"
	"testing"
)

func unprivileged(_ testing.TB, cmd *exec.Cmd, dir string) *exec.Cmd {
	cmd.Dir = dir
	return cmd
}
