/** Tells one content of a URL from another. What its server doesn't show is empty. */
export interface Version {
  etag: string;
  lastModified: string;
  size?: number;
}

const isStrong = (etag: string) => etag !== "" && !etag.startsWith("W/");
const differ = <T>(a: T, b: T) => a !== "" && b !== "" && a !== undefined && b !== undefined && a !== b;

export function contradicts(a: Version, b: Version): boolean {
  if (differ(a.size, b.size)) return true;
  // The mirrors of one file may differ in its date.
  if (isStrong(a.etag) && isStrong(b.etag)) return a.etag !== b.etag;
  return differ(a.etag.replace(/^W\//, ""), b.etag.replace(/^W\//, "")) || differ(a.lastModified, b.lastModified);
}

/** Without a validator that both show, a file of the same size may still be another. */
export function isSame(a: Version, b: Version): boolean {
  return !contradicts(a, b) && Boolean((a.etag && b.etag) || (a.lastModified && b.lastModified));
}
