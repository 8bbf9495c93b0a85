version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - nilerr
    - unconvert
    - wastedassign
  settings:
    unconvert:
      # float64(a*b) is not idle: it stops the compiler from fusing the product into a sum.
      fast-math: false
