package main

// The ball falls g·t²/2 = 4.9 m.
func Example() {
	main()
	// Output: y = 5.100 m
}
