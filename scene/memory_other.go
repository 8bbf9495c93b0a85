//go:build !unix

package scene

func canMap(int64) bool { return true }
