"""Finds the articles in a web page, among its menus, advertisements and comments."""
