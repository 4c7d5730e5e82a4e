// Command plingside is both the extension's native-messaging host and its command line.
package main

import (
	"os"

	"plingside/host/internal/cli"
)

func main() { os.Exit(cli.Main()) }
