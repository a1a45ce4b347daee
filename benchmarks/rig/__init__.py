"""A whole site on loopback, and scripted racers to use it: for the load and fault runs."""
