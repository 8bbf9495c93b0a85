// Package promises holds only tests, of what docs/stability.md and the manual promise:
// the public API and flags, the direction of imports, and the code and links in the docs.
package promises
