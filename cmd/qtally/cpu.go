package main

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
)

func newCPUCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "cpu",
		Short: "Describe the processor, and the kernels it can run",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := cpuReport{CPU: kernel.Host(), Threads: runtime.GOMAXPROCS(0), Kernels: cli.Names(kernel.Supported())}
			return output.Write(cmd.OutOrStdout(), "", report, asJSON)
		},
	}
	cli.JSONVar(cmd, &asJSON)
	return cmd
}

type cpuReport struct {
	kernel.CPU
	Threads int      `json:"threads"`
	Kernels []string `json:"kernels"` // fastest first
}

const unknown = "unknown"

func (r cpuReport) Text() string {
	cores := fmt.Sprintf("%d logical", r.LogicalCores)
	if r.PhysicalCores > 0 {
		cores += fmt.Sprintf(", %d physical", r.PhysicalCores)
	}
	var lines []string
	for _, row := range [][2]string{
		{"processor", r.Brand},
		{"vendor", r.Vendor},
		{"design", fmt.Sprintf("%s, family %d, model %d, stepping %d", r.Arch, r.Family, r.Model, r.Stepping)},
		{"cores", cores},
		{"threads", fmt.Sprintf("%d by default", r.Threads)},
		{"caches", fmt.Sprintf("L1 data %s, L2 %s, L3 %s", cacheSize(r.L1Data), cacheSize(r.L2), cacheSize(r.L3))},
		{"features", strings.Join(r.Features, " ")},
		{"kernels", strings.Join(r.Kernels, " ")},
		{"auto", r.Kernels[0]},
	} {
		lines = append(lines, fmt.Sprintf("%-10s %s", row[0], cmp.Or(row[1], unknown)))
	}
	return strings.Join(lines, "\n")
}

func cacheSize(bytes int) string {
	if bytes == 0 {
		return unknown
	}
	return humanize.IBytes(uint64(bytes))
}
