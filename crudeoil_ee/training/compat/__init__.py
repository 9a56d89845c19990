"""What is changed beneath AllenNLP: it runs on current libraries, and does not trust archives."""
