module github.com/scree2d/scree/bench/peer

go 1.26.0

replace github.com/scree2d/scree => ../..

require github.com/scree2d/scree v0.0.0

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)
