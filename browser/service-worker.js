// Keeps one whole version of the site, so that it works with no network. The build fills in the first line.
const { version, files } = BUILD;
const prefix = `footpad ${registration.scope} `;

async function install() {
  const page = await fetch("./", { cache: "reload" });
  if (!page.ok || !(await page.clone().text()).includes(version))
    throw new Error("The host is part way through an update.");
  const cache = await caches.open(prefix + version);
  await cache.addAll(files); // Their names hold their hashes, so none can be of another version.
  await cache.put("./", page);
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + version);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: prefix + version })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
