name: Motif
