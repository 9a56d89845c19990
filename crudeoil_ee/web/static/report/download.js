// Saves CSV lines as a file. Without the byte order mark, Excel misreads UTF-8.
function download(name, lines) {
  const url = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}
