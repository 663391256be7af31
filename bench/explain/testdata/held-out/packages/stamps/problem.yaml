name: Exact Postage
