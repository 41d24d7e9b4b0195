// A ring road and a logger's laps of it, from plain geometry.

const CENTRE = { lat: 10, lng: 20 };
const METRES_PER_DEG = { lat: 110_608, lng: 109_639 }; // on the ellipsoid, at that latitude
const RADIUS_M = 45;

/** @param {number} turns */
function placeAt(turns) {
  return {
    lat: CENTRE.lat + (RADIUS_M * Math.sin(2 * Math.PI * turns)) / METRES_PER_DEG.lat,
    lng: CENTRE.lng + (RADIUS_M * Math.cos(2 * Math.PI * turns)) / METRES_PER_DEG.lng,
  };
}

export function ringGeoJson() {
  const coordinates = Array.from({ length: 61 }, (_, i) => placeAt(i / 60)).map(({ lat, lng }) => [lng, lat]);
  return JSON.stringify({
    type: 'Feature',
    properties: { name: 'Ring' },
    geometry: { type: 'LineString', coordinates },
  });
}

/** Four and a half laps of 20 s, at 10 Hz. */
export function ringLog() {
  const rows = Array.from({ length: 900 }, (_, i) => {
    const { lat, lng } = placeAt(i / 200);
    return `${i / 10},${lat.toFixed(8)},${lng.toFixed(8)},${((2 * Math.PI * RADIUS_M) / 20) * 3.6}`;
  });
  return ['time_s,lat,lng,speed_kmh', ...rows].join('\r\n');
}
