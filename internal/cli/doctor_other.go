//go:build !linux

package cli

func checkResources(int) []hostCheck { return nil }
