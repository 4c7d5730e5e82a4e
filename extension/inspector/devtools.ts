// Adds the inspector to DevTools. Its page loads, and the host starts, only when the person opens it.
chrome.devtools.panels.create("Plingside", "/icons/icon-32.png", "/inspector/index.html");
